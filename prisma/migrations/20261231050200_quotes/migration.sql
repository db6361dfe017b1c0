-- AlterTable
ALTER TABLE "Order" ADD COLUMN "isDeposit" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "OrderLine" ADD COLUMN "isDeduction" BOOLEAN NOT NULL DEFAULT false;

-- CreateIndex
CREATE INDEX "Order_quoteId_idx" ON "Order"("quoteId");

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Quote" (
    "orderId" TEXT NOT NULL PRIMARY KEY,
    "leadId" TEXT,
    "expiresOn" TEXT NOT NULL,
    "depositPercent" INTEGER,
    "version" INTEGER NOT NULL DEFAULT 1,
    "revisesId" TEXT,
    "sentAt" DATETIME,
    "series" TEXT,
    "number" INTEGER,
    "content" JSONB,
    "linkSalt" TEXT,
    "replacedById" TEXT,
    "withdrawnAt" DATETIME,
    "acceptedAt" DATETIME,
    "acceptedBy" TEXT,
    "recordedBy" TEXT,
    "declinedAt" DATETIME,
    "declineReason" TEXT,
    CONSTRAINT "Quote_orderId_fkey" FOREIGN KEY ("orderId") REFERENCES "Order" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Quote_leadId_fkey" FOREIGN KEY ("leadId") REFERENCES "Lead" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);
INSERT INTO "new_Quote" ("acceptedAt", "acceptedBy", "declinedAt", "expiresOn", "orderId", "replacedById") SELECT "acceptedAt", "acceptedBy", "declinedAt", "expiresOn", "orderId", "replacedById" FROM "Quote";
DROP TABLE "Quote";
ALTER TABLE "new_Quote" RENAME TO "Quote";
CREATE UNIQUE INDEX "Quote_revisesId_key" ON "Quote"("revisesId");
CREATE INDEX "Quote_leadId_idx" ON "Quote"("leadId");
CREATE INDEX "Quote_acceptedAt_idx" ON "Quote"("acceptedAt");
CREATE UNIQUE INDEX "Quote_series_number_key" ON "Quote"("series", "number");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE INDEX "Lead_clientId_idx" ON "Lead"("clientId");
