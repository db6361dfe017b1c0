import { expect, test } from "vitest";
import { z } from "zod";
import { checkboxField, moneyField } from "~/domain/basics/fields";
import { onlyEdits } from "~/web/request/edits.server";
import { SAVED_FIELD, type SavedValues } from "~/web/shared/saved-values";

const schema = z.object({ notes: z.string(), rate: z.string().optional(), isOn: checkboxField });
const SEEN = { notes: "one\ntwo", rate: 150, isOn: true };
const UNEDITED = { notes: "one\r\ntwo", rate: "150", isOn: "on" };

function save(edits: object, changedElsewhere: SavedValues) {
  const posted = { ...UNEDITED, [SAVED_FIELD]: JSON.stringify(SEEN), ...edits };
  return onlyEdits(schema, () => ({ ...SEEN, ...changedElsewhere })).safeParseAsync(posted);
}

test("a field that was not edited keeps the change made elsewhere", async () => {
  const { data } = await save({ rate: "175" }, { notes: "theirs", isOn: false });
  expect(data).toEqual({ notes: "theirs", rate: "175", isOn: false });
});

test("unticking a box and emptying a field are edits, but a disabled field is not", async () => {
  const { data } = await save({ notes: "", isOn: undefined, rate: undefined }, { rate: 200 });
  expect(data).toEqual({ notes: "", isOn: false });
});

test("a field that both changed is refused, unless they agree", async () => {
  const { error } = await save({ notes: "mine", rate: "175" }, { notes: "theirs", rate: 175 });
  expect(error?.issues).toMatchObject([
    { path: ["notes"], message: expect.stringContaining('changed elsewhere, to "theirs"') },
  ]);
});

test("a form that is sent again has no conflict with its own change, however that was typed", async () => {
  const prices = z.object({ fee: moneyField("Fee"), rate: moneyField("Rate") });
  const send = (rate: string) =>
    onlyEdits(prices, () => ({ fee: "1200.00", rate: "90.00" })).safeParseAsync({
      [SAVED_FIELD]: JSON.stringify({ fee: "1000.00", rate: "80.00" }),
      fee: "$1,200",
      rate,
    });
  expect((await send("90")).data).toEqual({ fee: 120_000, rate: 9000 });
  expect((await send("95")).error?.issues).toMatchObject([{ path: ["rate"] }]);
});

test.each([undefined, "", "null", "[1]", "7", "{", '{"notes":{"toString":1}}'])(
  "a post whose starting point is %s sets every field",
  async (start) => {
    const { data } = await save(
      { [SAVED_FIELD]: start, notes: "theirs" },
      { notes: "theirs", rate: 1 },
    );
    expect(data).toEqual({ notes: "theirs", rate: "150", isOn: true });
  },
);
