ALTER TABLE "Service" ADD COLUMN "description" TEXT;
ALTER TABLE "Service" ADD COLUMN "points" TEXT;
ALTER TABLE "Service" ADD COLUMN "icon" TEXT NOT NULL DEFAULT 'messages';
ALTER TABLE "Service" ADD COLUMN "color" TEXT NOT NULL DEFAULT 'mist';

ALTER TABLE "Product" ADD COLUMN "features" TEXT;
ALTER TABLE "Product" ADD COLUMN "badge" TEXT;

ALTER TABLE "OrderLine" ADD COLUMN "serviceName" TEXT;
ALTER TABLE "OrderLine" ADD COLUMN "validMonths" INTEGER;

WITH "starting" ("id", "icon", "color", "description", "points") AS (VALUES
  ('web-development', 'code', 'lime',
    'Plan a build, rescue a slow site or get a second opinion on the code.',
    'Architecture reviews|Speed and SEO|E-commerce and CMS'),
  ('ai-integration', 'brain', 'lilac',
    'Find where AI would pay for itself, and what it takes to put it to work.',
    'Use-case discovery|Model selection|Workflow automation'),
  ('crm-solutions', 'people', 'sky',
    'Shape a CRM around the way your team sells, and get its data in order.',
    'Platform selection|Pipeline design|Migration and reports'),
  ('business-strategy', 'compass', 'coral',
    'Decide what to build, what to buy and what to leave alone.',
    'Technology roadmaps|Process optimization|Vendor assessment'),
  ('any', 'layers', 'mist',
    'One balance for all that we do. Decide what it is for when you book.',
    NULL)
)
UPDATE "Service" SET
  "icon" = "starting"."icon",
  "color" = "starting"."color",
  "description" = "starting"."description",
  "points" = replace("starting"."points", '|', char(10))
FROM "starting" WHERE "starting"."id" = "Service"."id";

WITH "starting" ("id", "features") AS (VALUES
  ('minutes-15', 'One focused question'),
  ('minutes-30', 'A second opinion on a plan'),
  ('minutes-45', 'A walk through a problem'),
  ('minutes-60', 'A full review, with next steps'),
  ('hours-1', 'A review and a follow-up'),
  ('hours-2', 'A working session with your team'),
  ('hours-3', 'An audit with recommendations'),
  ('hours-4', 'A plan from start to finish'),
  ('package-starter', 'Email support|Session notes|Flexible scheduling'),
  ('package-professional', 'Priority email support|Session notes|Written action plan'),
  ('package-business', 'Phone and email support|Written action plan|1-month follow-up'),
  ('package-enterprise', 'Dedicated consultant|Written roadmap|3-month follow-up')
)
UPDATE "Product" SET "features" = replace("starting"."features", '|', char(10))
FROM "starting" WHERE "starting"."id" = "Product"."id";
