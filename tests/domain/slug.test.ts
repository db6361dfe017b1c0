import { expect, test } from "vitest";
import { slugOf } from "~/domain/basics/slug";

test.each([
  ["Café & Menü Design", "cafe-menu-design"],
  ["Owner’s guide", "owners-guide"],
  ["UI/UX, R&D", "ui-ux-r-d"],
  ["Top 10 2027", "top-10-2027"],
  ["Дизайн", ""],
])("the slug of %s is '%s'", (name, slug) => {
  expect(slugOf(name)).toBe(slug);
});

test("a slug that is cut short ends in no hyphen", () => {
  expect(slugOf("Web design", 4)).toBe("web");
});
