import {
  BrainCircuit,
  BriefcaseBusiness,
  Calculator,
  Camera,
  ChartColumn,
  Cloud,
  CodeXml,
  Compass,
  Database,
  Globe,
  GraduationCap,
  HeartPulse,
  Layers,
  Lightbulb,
  type LucideIcon,
  Megaphone,
  MessagesSquare,
  Palette,
  PenTool,
  Scale,
  Search,
  ShieldCheck,
  ShoppingBag,
  UsersRound,
  Wrench,
} from "lucide-react";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import type { ServiceIcon } from "~/domain/catalog/store.server";

const ICONS: Record<ServiceIcon, LucideIcon> = {
  messages: MessagesSquare,
  code: CodeXml,
  brain: BrainCircuit,
  people: UsersRound,
  compass: Compass,
  layers: Layers,
  palette: Palette,
  pen: PenTool,
  camera: Camera,
  megaphone: Megaphone,
  search: Search,
  chart: ChartColumn,
  calculator: Calculator,
  scales: Scale,
  briefcase: BriefcaseBusiness,
  bag: ShoppingBag,
  globe: Globe,
  cloud: Cloud,
  database: Database,
  shield: ShieldCheck,
  wrench: Wrench,
  teaching: GraduationCap,
  health: HeartPulse,
  idea: Lightbulb,
};

/** The icon as a CSS image, which keeps the whole set out of the pages' script. */
export function serviceIconImage(icon: ServiceIcon): string {
  const svg = renderToStaticMarkup(createElement(ICONS[icon], { strokeWidth: 1.5 }));
  return `url(data:image/svg+xml;base64,${btoa(svg)})`;
}
