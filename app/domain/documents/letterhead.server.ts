import type { Paragraph, Sheet } from "~/platform/pdf/sheet.server";
import type { Party } from "./document";

interface Letterhead {
  title: string;
  /** Under the title, such as the number and the date. */
  details: string[];
  seller: Party;
  buyer: Party;
  buyerLabel: string;
}

function addressBlock(label: string, party: Party): Paragraph[] {
  return [
    ["small", label],
    ["strong", party.name],
    ["body", party.company === party.name ? null : party.company],
    ["body", party.address],
    ["body", party.email],
    ["body", party.taxId && `Tax ID: ${party.taxId}`],
  ];
}

/** The top of every PDF: what it is, who sends it and who gets it. */
export function drawLetterhead(sheet: Sheet, letterhead: Letterhead): void {
  const { title, details, seller, buyer, buyerLabel } = letterhead;
  sheet.row(
    [{ share: 10 }, sheet.mark()],
    [[["title", title], ...details.map((detail): Paragraph => ["quiet", detail])]],
  );
  sheet.gap(26);
  sheet.row(
    [{ share: 1 }, { share: 1 }],
    [addressBlock("From", seller), addressBlock(buyerLabel, buyer)],
  );
  sheet.gap(30);
}
