import type { ReactNode } from "react";
import { useRoot } from "../hooks/use-root";
import { ButtonLink, type ButtonLook } from "../kit/button";

/**
 * Where a link to a page should lead. Null if that is hidden, but the home and contact pages
 * give way to those of the agency's own website, or else to `/` and to email.
 */
export function usePageLink(to: string): string | null {
  const { frame, site } = useRoot();
  const [path = ""] = to.split("?");
  if (!frame.hiddenPaths.includes(path)) return to;
  if (path === "/") return frame.homeUrl ?? "/";
  return path === "/contact" ? (frame.contactUrl ?? `mailto:${site.email}`) : null;
}

interface PageButtonProps extends ButtonLook {
  to: string;
  label: string;
  /** An icon after the label. */
  children?: ReactNode;
}

/** Nothing, if its label was emptied or its page is hidden. */
export function PageButton({ to, label, children, ...look }: PageButtonProps): ReactNode {
  const target = usePageLink(to);
  return (
    target &&
    label && (
      <ButtonLink to={target} {...look}>
        {label}
        {children}
      </ButtonLink>
    )
  );
}

/** Nothing, unless the site offers free intro calls. */
export function IntroCallButton(look: ButtonLook): ReactNode {
  const { introCall } = useRoot().frame;
  return introCall && <PageButton {...introCall} {...look} />;
}
