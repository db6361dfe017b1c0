import { expect, test } from "vitest";
import { z } from "zod";
import { checkboxField } from "~/domain/basics/fields";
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
