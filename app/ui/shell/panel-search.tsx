import { Form, useLocation, useSearchParams } from "@remix-run/react";
import { Search } from "lucide-react";
import type { ReactNode } from "react";

const PATH = "/admin/search";

export function PanelSearch(): ReactNode {
  const { pathname } = useLocation();
  const [params] = useSearchParams();
  const search = pathname === PATH ? (params.get("q") ?? "") : "";
  return (
    <Form
      key={pathname + search}
      action={PATH}
      className="relative ml-auto flex-1 basis-40 sm:max-w-xs"
    >
      <input
        name="q"
        aria-label="Find anything"
        placeholder="Find anything"
        enterKeyHint="search"
        defaultValue={search}
        className="control pr-11"
      />
      <button
        aria-label="Find"
        className="absolute inset-y-0 right-0 grid w-11 place-items-center text-muted hover:text-ink"
      >
        <Search className="size-4.5" />
      </button>
    </Form>
  );
}
