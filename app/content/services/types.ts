import type { ServiceGroupId, ServiceSlug } from "~/domain/catalog/service-menu";
import type { Hero, Point, Seo, Stat } from "../types";

/** Names rather than components, so that a loader can send a page as JSON. */
export type BenefitIcon =
  | "bell"
  | "cart"
  | "chart"
  | "check"
  | "clock"
  | "code"
  | "database"
  | "devices"
  | "expand"
  | "eye"
  | "file"
  | "layers"
  | "lock"
  | "message"
  | "palette"
  | "pen"
  | "plug"
  | "refresh"
  | "search"
  | "shield"
  | "sparkles"
  | "target"
  | "users"
  | "zap";

export interface Benefit extends Point {
  icon: BenefitIcon;
}

export interface ProcessStep extends Point {
  duration: string;
}

/** What is written for one service. Its name and group come from the menu. */
export interface ServiceCopy {
  seo: Seo;
  hero: Hero;
  feature: { heading: string; paragraphs: string[]; items: string[] };
  /** Button labels: the primary leads to /contact, the secondary to /projects. */
  cta: { primary: string; secondary: string };
  /** Exactly six, so that both two and three columns end on a full row. */
  benefits: [Benefit, Benefit, Benefit, Benefit, Benefit, Benefit];
  /** One to four figures, only where the agency makes a claim. */
  stats?: Stat[];
  /** `cta` labels the link to /contact that follows the steps. */
  process?: { heading: string; cta: string; steps: ProcessStep[] };
  closing: string;
}

export interface ServicePage extends ServiceCopy {
  slug: ServiceSlug;
  name: string;
  group: ServiceGroupId;
}

/** What a link to a service page shows. */
export interface ServiceCard {
  slug: ServiceSlug;
  name: string;
  headline: string;
  image: string;
}
