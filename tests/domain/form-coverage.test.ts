import { expect, test } from "vitest";
import { formsNeverAccepted } from "../support/form-coverage";

const route = (id: string, more = {}) => ({ id, hasLoader: true, hasAction: true, ...more });
const ROUTES = {
  root: route("root", { path: "", hasAction: false }),
  shop: route("shop", { parentId: "root", path: "shop" }),
  list: route("list", { parentId: "shop", index: true }),
  item: route("item", { parentId: "shop", path: ":id" }),
};

test("a form counts only once a post to its own route and intent is accepted", () => {
  expect(formsNeverAccepted(ROUTES, [])).toEqual(["shop", "list", "item"]);
  const intents = ["save", "archive", "delete"];
  expect(
    formsNeverAccepted(ROUTES, [
      { url: "/shop?index", isAccepted: true },
      { url: "/shop", isAccepted: false },
      { url: "/shop/1", intents, isAccepted: true },
      { url: "/shop/1", intents, intent: "archive", isAccepted: false },
      { url: "/shop/2?tab=old", intents, intent: "delete", isAccepted: true },
    ]),
  ).toEqual(["shop", "item archive"]);
});
