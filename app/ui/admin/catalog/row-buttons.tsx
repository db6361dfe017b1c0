import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import type { Placing } from "~/domain/catalog-editor/lists.server";
import { DialogLink } from "../../kit/dialog";
import { ActionButton } from "../../kit/form";

interface RowButtonsProps {
  list: "services" | "products";
  row: Placing;
  editPath: string;
  /** The button that archives it. */
  children: ReactNode;
}

/** Moving a row down is putting the next one before it. */
function MoveButtons({ list, row }: Pick<RowButtonsProps, "list" | "row">): ReactNode {
  const { id, name, previousId, nextId } = row;
  if (!previousId && !nextId) return null;
  const moves = [
    { way: "up", Icon: ArrowUp, id, beforeId: previousId },
    { way: "down", Icon: ArrowDown, id: nextId, beforeId: id },
  ];
  return moves.map(({ way, Icon, ...move }) => (
    <ActionButton
      key={way}
      intent="move"
      hidden={{ list, ...move }}
      disabled={!move.id || !move.beforeId}
      className="px-2.5!"
    >
      <Icon />
      <span className="sr-only">{`Move ${name} ${way}`}</span>
    </ActionButton>
  ));
}

export function RowButtons({ list, row, editPath, children }: RowButtonsProps): ReactNode {
  const which = <span className="sr-only"> {row.name}</span>;
  return (
    <div className="flex gap-1.5">
      <MoveButtons list={list} row={row} />
      <DialogLink to={editPath}>Edit{which}</DialogLink>
      {row.isArchived ? (
        <ActionButton intent="restore" hidden={{ list, id: row.id }}>
          Restore{which}
        </ActionButton>
      ) : (
        children
      )}
    </div>
  );
}
