import type { ReactNode } from "react";
import { useRoot } from "../hooks/use-root";
import { Footer } from "./footer";
import { Header } from "./header/header";
import { useGlideToTop } from "./scroll";

export function PublicShell({ children }: { children: ReactNode }): ReactNode {
  const { previewOf } = useRoot().frame;
  useGlideToTop();
  return (
    <>
      <Header />
      <main id="main" className="site-main min-h-[60dvh] text-pretty">
        {children}
      </main>
      <Footer />
      {previewOf && (
        <aside className="sticky bottom-0 z-50 bg-warning-soft px-4 py-3 text-center text-sm text-warning">
          <strong>Preview.</strong> Visitors do not see this draft, and its links lead to the
          published site.{" "}
          <a href={`/admin/pages/${previewOf}`} className="font-semibold underline">
            Back to Editing
          </a>
        </aside>
      )}
    </>
  );
}
