ALTER TABLE "Order" ADD COLUMN "taxes" JSONB;
ALTER TABLE "Order" ADD COLUMN "outstandingCents" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Order" ADD COLUMN "isOnTerms" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Order" ADD COLUMN "hasTimesheet" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Order" ADD COLUMN "remindedDays" INTEGER NOT NULL DEFAULT 0;
UPDATE "Order" SET "outstandingCents" = "priceCents" WHERE "status" = 'open';

ALTER TABLE "Payment" ADD COLUMN "taxCents" INTEGER NOT NULL DEFAULT 0;

ALTER TABLE "Refund" ADD COLUMN "taxCents" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Refund" ADD COLUMN "lineId" TEXT;
ALTER TABLE "Refund" ADD COLUMN "reversedAt" DATETIME;
CREATE INDEX "Refund_reversedAt_idx" ON "Refund"("reversedAt");

CREATE TABLE "TaxCorrection" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "paymentId" TEXT NOT NULL,
    "taxCents" INTEGER NOT NULL,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "TaxCorrection_paymentId_fkey" FOREIGN KEY ("paymentId") REFERENCES "Payment" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);
CREATE INDEX "TaxCorrection_paymentId_idx" ON "TaxCorrection"("paymentId");

ALTER TABLE "BillingDocument" ADD COLUMN "prefix" TEXT;
ALTER TABLE "BillingDocument" ADD COLUMN "details" JSONB;
ALTER TABLE "BillingDocument" ADD COLUMN "timesheet" JSONB;
ALTER TABLE "BillingDocument" ADD COLUMN "voidedAt" DATETIME;
DROP INDEX "BillingDocument_orderId_kind_key";
CREATE INDEX "BillingDocument_orderId_kind_idx" ON "BillingDocument"("orderId", "kind");

ALTER TABLE "DocumentCounter" ADD COLUMN "prefix" TEXT;

CREATE TABLE "Credit" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "orderId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "lineCents" JSONB NOT NULL,
    "taxPartCents" JSONB NOT NULL,
    "taxCents" INTEGER NOT NULL,
    "totalCents" INTEGER NOT NULL,
    "freedWork" JSONB,
    "refundId" TEXT,
    "documentId" TEXT,
    "createdAt" DATETIME NOT NULL,
    "reversedAt" DATETIME,
    CONSTRAINT "Credit_orderId_fkey" FOREIGN KEY ("orderId") REFERENCES "Order" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);
CREATE INDEX "Credit_orderId_idx" ON "Credit"("orderId");

-- Earlier refunds and cancellations become credits with no credit note. Each order had one line,
-- no tax and one payment, which a chargeback on top of a refund could exceed.
INSERT INTO "Credit" ("id", "orderId", "kind", "lineCents", "taxPartCents", "taxCents", "totalCents", "createdAt")
SELECT "id", "orderId", "kind", json_array("cents"), '[]', 0, "cents", "appliedAt"
FROM (
  SELECT r."id", p."orderId", r."kind", r."appliedAt",
    min(r."amountCents", p."amountCents" + r."amountCents"
      - sum(r."amountCents") OVER (PARTITION BY p."id" ORDER BY r."appliedAt", r."id")) AS "cents"
  FROM "Refund" r JOIN "Payment" p ON p."id" = r."paymentId"
  WHERE r."appliedAt" IS NOT NULL AND p."settlesOrder")
WHERE "cents" > 0;

INSERT INTO "Credit" ("id", "orderId", "kind", "lineCents", "taxPartCents", "taxCents", "totalCents", "createdAt")
SELECT "id", "id", 'cancellation', json_array("priceCents"), '[]', 0, "priceCents", coalesce("cancelledAt", "createdAt")
FROM "Order"
WHERE "status" = 'cancelled' AND ("method" = 'invoice' OR "origin" <> 'shop');
