CREATE TABLE "Service" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "rateCents" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "isSold" BOOLEAN NOT NULL DEFAULT true,
    "archivedAt" DATETIME
);

CREATE TABLE "Product" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "minutes" INTEGER NOT NULL,
    "discountPercent" INTEGER NOT NULL DEFAULT 0,
    "validMonths" INTEGER,
    "position" INTEGER NOT NULL,
    "archivedAt" DATETIME
);

INSERT INTO "Service" ("id", "name", "rateCents", "position") VALUES
  ('web-development', 'Web Development', 15000, 1),
  ('ai-integration', 'AI Integration', 19980, 2),
  ('crm-solutions', 'CRM Solutions', 15000, 3),
  ('business-strategy', 'Business Strategy', 30000, 4);

-- The site's saved rates move from its settings.
UPDATE "Service" SET "rateCents" = "saved"."value"
FROM "Setting", json_each("Setting"."value") AS "saved"
WHERE "Setting"."key" = 'rates' AND "saved"."key" = "Service"."id";
DELETE FROM "Setting" WHERE "key" = 'rates';

INSERT INTO "Product" ("id", "kind", "name", "minutes", "discountPercent", "position") VALUES
  ('minutes-15', 'minutes', '15 Minute Session', 15, 0, 1),
  ('minutes-30', 'minutes', '30 Minute Session', 30, 0, 2),
  ('minutes-45', 'minutes', '45 Minute Session', 45, 0, 3),
  ('minutes-60', 'minutes', '60 Minute Session', 60, 0, 4),
  ('hours-1', 'hours', '1 Hour', 60, 0, 5),
  ('hours-2', 'hours', '2 Hours', 120, 0, 6),
  ('hours-3', 'hours', '3 Hours', 180, 0, 7),
  ('hours-4', 'hours', '4 Hours', 240, 0, 8),
  ('package-starter', 'package', 'Starter Package', 300, 5, 9),
  ('package-professional', 'package', 'Professional Package', 600, 10, 10),
  ('package-business', 'package', 'Business Package', 1200, 15, 11),
  ('package-enterprise', 'package', 'Enterprise Package', 2400, 20, 12),
  ('quick-15', 'quick', '15 Minute Quick Order', 15, 0, 13),
  ('quick-30', 'quick', '30 Minute Quick Order', 30, 0, 14),
  ('quick-60', 'quick', '60 Minute Quick Order', 60, 0, 15),
  ('quick-120', 'quick', '120 Minute Quick Order', 120, 0, 16);
