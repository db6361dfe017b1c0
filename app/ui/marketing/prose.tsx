import clsx from "clsx";
import type { ReactNode } from "react";
import type { Block, Span } from "~/domain/pages/prose";

function renderSpan(span: Span, index: number): ReactNode {
  if (typeof span === "string") return span;
  return (
    <a key={index} href={span.href} className="link">
      {span.text}
    </a>
  );
}

/** An owner's running text. `className` is for each paragraph and list. */
export function Prose({ blocks, className }: { blocks: Block[]; className?: string }): ReactNode {
  return blocks.map((block, index) => {
    if (block.kind === "paragraph") {
      return (
        <p key={index} className={className}>
          {block.spans.map(renderSpan)}
        </p>
      );
    }
    const List = block.kind === "numbers" ? "ol" : "ul";
    return (
      <List key={index} className={clsx("prose-list", className)}>
        {block.items.map((spans, place) => (
          <li key={place}>{spans.map(renderSpan)}</li>
        ))}
      </List>
    );
  });
}
