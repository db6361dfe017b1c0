ALTER TABLE "Order" ADD COLUMN "formerClients" JSONB;
ALTER TABLE "Payment" ADD COLUMN "matchedAt" DATETIME;

CREATE INDEX "Order_outstandingCents_idx" ON "Order"("outstandingCents");
CREATE INDEX "BillingDocument_issuedAt_idx" ON "BillingDocument"("issuedAt");
CREATE INDEX "Credit_createdAt_idx" ON "Credit"("createdAt");
CREATE INDEX "Payment_matchedAt_undoneAt_idx" ON "Payment"("matchedAt", "undoneAt");
CREATE INDEX "TaxCorrection_createdAt_idx" ON "TaxCorrection"("createdAt");
