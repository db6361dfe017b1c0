import {
  Bell,
  ChartColumn,
  CircleCheck,
  Clock,
  Code,
  Database,
  Expand,
  Eye,
  FileText,
  Layers,
  Lock,
  type LucideIcon,
  MessageSquare,
  MonitorSmartphone,
  Palette,
  PenTool,
  Plug,
  RefreshCw,
  Search,
  ShieldCheck,
  ShoppingCart,
  Sparkles,
  Target,
  Users,
  Zap,
} from "lucide-react";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";

const ICONS: Record<string, LucideIcon> = {
  bell: Bell,
  cart: ShoppingCart,
  chart: ChartColumn,
  check: CircleCheck,
  clock: Clock,
  code: Code,
  database: Database,
  devices: MonitorSmartphone,
  expand: Expand,
  eye: Eye,
  file: FileText,
  layers: Layers,
  lock: Lock,
  message: MessageSquare,
  palette: Palette,
  pen: PenTool,
  plug: Plug,
  refresh: RefreshCw,
  search: Search,
  shield: ShieldCheck,
  sparkles: Sparkles,
  target: Target,
  users: Users,
  zap: Zap,
};

/** The icon as a CSS image. A page is sent its own, which keeps the whole set out of its script. */
export function benefitIconImage(icon: string): string {
  const svg = renderToStaticMarkup(createElement(ICONS[icon] ?? CircleCheck));
  return `url(data:image/svg+xml;base64,${btoa(svg)})`;
}
