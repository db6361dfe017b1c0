import { Link } from "@remix-run/react";
import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";

interface PageProps {
  title: string;
  description?: ReactNode;
  back?: { to: string; label: string };
  actions?: ReactNode;
  children: ReactNode;
}

/** A page of the portal or the admin panel: its heading, then its parts in a column. */
export function Page({ title, description, back, actions, children }: PageProps): ReactNode {
  return (
    <div className="flex flex-col gap-6">
      <div className="flex flex-wrap items-end justify-between gap-4">
        <div className="min-w-0 flex-1 basis-64">
          {back && (
            <Link
              to={back.to}
              className="mb-2 inline-flex items-center gap-1.5 py-1 text-sm font-semibold text-brand hover:underline"
            >
              <ArrowLeft className="size-4" />
              {back.label}
            </Link>
          )}
          <h1 className="text-3xl sm:text-4xl">{title}</h1>
          {description && <p className="mt-1.5 text-muted">{description}</p>}
        </div>
        {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
      </div>
      {children}
    </div>
  );
}
