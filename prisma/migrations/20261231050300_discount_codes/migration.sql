-- AlterTable
ALTER TABLE "OrderLine" ADD COLUMN "discountCode" TEXT;
ALTER TABLE "OrderLine" ADD COLUMN "discountCents" INTEGER NOT NULL DEFAULT 0;

-- CreateIndex
CREATE INDEX "Order_discountCodeId_idx" ON "Order"("discountCodeId");
