-- AlterTable
ALTER TABLE "Calendar" ADD COLUMN "suspendedAt" DATETIME;
