import type { ReactNode } from "react";
import { Footer } from "./footer";
import { Header } from "./header/header";
import { useGlideToTop } from "./scroll";

export function PublicShell({ children }: { children: ReactNode }): ReactNode {
  useGlideToTop();
  return (
    <>
      <Header />
      <main id="main" className="min-h-[60dvh] text-pretty">
        {children}
      </main>
      <Footer />
    </>
  );
}
