import type { CSSProperties } from "react";

/** The brand, worked out on the server so that pages need next to no script to show it. */
export interface PageBrand {
  /** The theme's variables, for the `style` of the root element. */
  style?: CSSProperties;
  themeColor: string;
  /** For the addresses of icons and artwork. */
  query: string;
  /** The attributes of the logo on a dark surface. */
  logo?: LogoImage;
  hidesName?: boolean;
}

export interface LogoImage {
  src: string;
  srcSet: string;
  sizes: string;
  alt: string;
  width: number;
  height: number;
  style?: CSSProperties;
}
