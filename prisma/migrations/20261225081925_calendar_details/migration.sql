-- AlterTable
ALTER TABLE "BusyCalendar" ADD COLUMN "readInZone" TEXT;
ALTER TABLE "BusyCalendar" ADD COLUMN "warning" TEXT;

-- AlterTable
ALTER TABLE "CalendlyInvitee" ADD COLUMN "rescheduleUrl" TEXT;
