import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { listPages, openEditor, type PageEditor, type PageList } from "~/domain/pages/panel.server";
import { Editor } from "~/ui/admin/pages/editor";
import { PageLists } from "~/ui/admin/pages/page-lists";
import { editorForms, LIST_FORMS } from "~/web/pages/page-forms.server";
import { handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Pages");

export const loader = guard("staff:site.manage", async ({ actor, param }) => {
  const id = param("pageId");
  return json(id ? { editor: await openEditor(actor, id) } : { list: await listPages(actor) });
});

export const action = guard("staff:site.manage", (visit) => {
  const id = visit.param("pageId");
  return handleForms(visit, id ? editorForms(id) : LIST_FORMS);
});

export default function Pages(): ReactNode {
  // Remix's type for JSON cannot follow a schema that contains itself.
  const data = useLoaderData() as { editor: PageEditor } | { list: PageList };
  return "editor" in data ? (
    <Editor key={data.editor.id} page={data.editor} />
  ) : (
    <PageLists {...data.list} />
  );
}
