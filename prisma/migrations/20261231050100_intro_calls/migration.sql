-- AlterTable
ALTER TABLE "Lead" ADD COLUMN "campaignMedium" TEXT;
ALTER TABLE "Lead" ADD COLUMN "campaignSource" TEXT;
ALTER TABLE "Lead" ADD COLUMN "screenedAt" DATETIME;

-- CreateTable
CREATE TABLE "IntroCall" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "status" TEXT NOT NULL,
    "leadId" TEXT,
    "request" JSONB,
    "email" TEXT NOT NULL,
    "mailbox" TEXT NOT NULL,
    "timeZone" TEXT NOT NULL,
    "calendarId" TEXT NOT NULL,
    "startsAt" DATETIME NOT NULL,
    "endsAt" DATETIME NOT NULL,
    "heldUntil" DATETIME,
    "inviteSequence" INTEGER NOT NULL DEFAULT 0,
    "dayReminderAt" DATETIME,
    "hourReminderAt" DATETIME,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "IntroCall_leadId_fkey" FOREIGN KEY ("leadId") REFERENCES "Lead" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "IntroCall_calendarId_fkey" FOREIGN KEY ("calendarId") REFERENCES "Calendar" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_CalendarBlock" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "calendarId" TEXT,
    "kind" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "startsAt" DATETIME NOT NULL,
    "endsAt" DATETIME NOT NULL,
    CONSTRAINT "CalendarBlock_calendarId_fkey" FOREIGN KEY ("calendarId") REFERENCES "Calendar" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_CalendarBlock" ("calendarId", "endsAt", "id", "kind", "startsAt", "title") SELECT "calendarId", "endsAt", "id", "kind", "startsAt", "title" FROM "CalendarBlock";
DROP TABLE "CalendarBlock";
ALTER TABLE "new_CalendarBlock" RENAME TO "CalendarBlock";
CREATE INDEX "CalendarBlock_endsAt_idx" ON "CalendarBlock"("endsAt");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE INDEX "IntroCall_status_endsAt_idx" ON "IntroCall"("status", "endsAt");

-- CreateIndex
CREATE INDEX "IntroCall_mailbox_idx" ON "IntroCall"("mailbox");

-- CreateIndex
CREATE INDEX "IntroCall_leadId_idx" ON "IntroCall"("leadId");

-- CreateIndex
CREATE INDEX "Lead_sourcePath_status_idx" ON "Lead"("sourcePath", "status");

-- CreateIndex
CREATE INDEX "Lead_campaign_campaignSource_campaignMedium_status_idx" ON "Lead"("campaign", "campaignSource", "campaignMedium", "status");
