-- CreateTable
CREATE TABLE "PaymentCheck" (
    "paymentIntentId" TEXT NOT NULL PRIMARY KEY,
    "placedAt" DATETIME NOT NULL,
    "isDue" BOOLEAN NOT NULL
);

-- CreateIndex
CREATE INDEX "PaymentCheck_isDue_placedAt_idx" ON "PaymentCheck"("isDue", "placedAt");
