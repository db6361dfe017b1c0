import { createElement, type FunctionComponent, type ReactNode, type SVGProps } from "react";

/** What each of Lucide's icon files holds. */
interface Drawing {
  size: number;
  node: [tag: string, attributes: Record<string, string>][];
}

type IconProps = SVGProps<SVGSVGElement> & { size?: number | string };

/**
 * The build puts this in place of Lucide's `createLucideIcon`, which works out an icon's shapes
 * and attributes afresh each time that it is drawn. A page has dozens.
 */
export default function createIcon(drawing: Drawing): FunctionComponent<IconProps> {
  const shapes = drawing.node.map(([tag, attributes]) => createElement(tag, attributes));
  const viewBox = `0 0 ${drawing.size} ${drawing.size}`;

  return function Icon({ size = drawing.size, children, ...props }: IconProps): ReactNode {
    return (
      <svg
        xmlns="http://www.w3.org/2000/svg"
        width={size}
        height={size}
        viewBox={viewBox}
        fill="none"
        stroke="currentColor"
        strokeWidth={2}
        strokeLinecap="round"
        strokeLinejoin="round"
        aria-hidden={props["aria-label"] ? undefined : true}
        {...props}
      >
        {shapes}
        {children}
      </svg>
    );
  };
}
