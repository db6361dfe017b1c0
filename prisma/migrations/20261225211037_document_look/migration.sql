-- AlterTable
ALTER TABLE "BillingDocument" ADD COLUMN "look" JSONB;
