/** The title leaves out the agency's name, which is a setting. */
export interface Seo {
  title: string;
  description: string;
  keywords: string[];
}

export interface Picture {
  /** A path under `public`. A drawing (SVG) is shown whole; a photo is cropped to fill its frame. */
  image: string;
  imageAlt: string;
}

/** The top of a page. Its image is 600 by 300 and sits on an ink background. */
export interface Hero extends Picture {
  headline: string;
  lede: string;
}

export interface Stat {
  value: string;
  label: string;
}

export interface Point {
  title: string;
  text: string;
}

/** What opens a section. */
export interface Intro {
  eyebrow: string;
  heading: string;
  text?: string;
}

/** The invitation that ends a page. Its button leads to the contact form. */
export interface Closing {
  heading: string;
  text: string;
  cta: string;
}

export interface LegalText {
  seo: Seo;
  heading: string;
  lede: string;
  sections: { title: string; paragraphs: string[] }[];
}
