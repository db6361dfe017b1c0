-- The migrator fills these three, after this and every later migration.
CREATE TABLE "Tally" (
    "figure" TEXT NOT NULL,
    "currency" TEXT NOT NULL,
    "service" TEXT NOT NULL,
    "bucket" TEXT NOT NULL,
    "amount" BIGINT NOT NULL,
    "records" INTEGER NOT NULL,

    PRIMARY KEY ("figure", "currency", "bucket", "service")
) WITHOUT ROWID;

CREATE TABLE "RevenueShare" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "paymentId" TEXT NOT NULL,
    "currency" TEXT NOT NULL,
    "at" DATETIME NOT NULL,
    "service" TEXT NOT NULL,
    "amount" INTEGER NOT NULL,
    "wholeAmount" INTEGER NOT NULL
);

CREATE TABLE "LotShare" (
    "lotId" TEXT NOT NULL PRIMARY KEY,
    "service" TEXT NOT NULL,
    "priceCents" INTEGER NOT NULL,
    "usedMinutes" INTEGER NOT NULL,
    "reservedMinutes" INTEGER NOT NULL,
    "heldMinutes" INTEGER NOT NULL,
    "soldMinutes" INTEGER NOT NULL,
    "pricedMinutes" INTEGER NOT NULL,
    "lapsesAt" DATETIME
) WITHOUT ROWID;

CREATE INDEX "RevenueShare_paymentId_idx" ON "RevenueShare"("paymentId");
CREATE INDEX "RevenueShare_at_idx" ON "RevenueShare"("at");
CREATE INDEX "LotShare_lapsesAt_idx" ON "LotShare"("lapsesAt");
