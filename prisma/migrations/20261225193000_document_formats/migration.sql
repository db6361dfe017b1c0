ALTER TABLE "BillingDocument" ADD COLUMN "formats" JSONB;
