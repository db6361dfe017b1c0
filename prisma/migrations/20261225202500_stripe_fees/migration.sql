-- Nothing ever filled it: a fee needs a date and a currency of its own.
ALTER TABLE "Payment" DROP COLUMN "feeCents";

-- CreateTable
CREATE TABLE "StripeFee" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "paymentId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "amountCents" INTEGER NOT NULL,
    "balanceCents" INTEGER NOT NULL,
    "balanceCurrency" TEXT NOT NULL,
    "countsOn" TEXT NOT NULL,
    "readAt" DATETIME NOT NULL,
    CONSTRAINT "StripeFee_paymentId_fkey" FOREIGN KEY ("paymentId") REFERENCES "Payment" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "StripeFee_paymentId_idx" ON "StripeFee"("paymentId");

-- CreateIndex
CREATE INDEX "StripeFee_countsOn_idx" ON "StripeFee"("countsOn");
