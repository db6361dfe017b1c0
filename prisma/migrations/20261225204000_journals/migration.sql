-- Earlier lots get their movements when the data is next opened, since SQL knows no time zones.
CREATE TABLE "HoursMovement" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "lotId" TEXT NOT NULL,
    "clientId" TEXT NOT NULL,
    "sessionId" TEXT,
    "entryId" INTEGER,
    "kind" TEXT NOT NULL,
    "minutes" INTEGER NOT NULL,
    "cents" INTEGER NOT NULL,
    "countsOn" TEXT NOT NULL,
    CONSTRAINT "HoursMovement_lotId_fkey" FOREIGN KEY ("lotId") REFERENCES "Lot" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);
CREATE INDEX "HoursMovement_lotId_idx" ON "HoursMovement"("lotId");
CREATE INDEX "HoursMovement_sessionId_idx" ON "HoursMovement"("sessionId");
CREATE INDEX "HoursMovement_countsOn_clientId_kind_minutes_cents_idx" ON "HoursMovement"("countsOn", "clientId", "kind", "minutes", "cents");

CREATE TABLE "HoursMonth" (
    "clientId" TEXT NOT NULL,
    "month" TEXT NOT NULL,
    "minutes" INTEGER NOT NULL,
    "cents" INTEGER NOT NULL,

    PRIMARY KEY ("clientId", "month")
);
CREATE INDEX "HoursMonth_month_idx" ON "HoursMonth"("month");

CREATE TABLE "WorkOutcome" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "sessionId" TEXT NOT NULL,
    "countsOn" TEXT NOT NULL,
    "workedOn" TEXT NOT NULL,
    "staffId" TEXT,
    "clientId" TEXT NOT NULL,
    "projectId" TEXT,
    "projectName" TEXT,
    "service" TEXT NOT NULL,
    "covered" INTEGER NOT NULL,
    "invoiced" INTEGER NOT NULL,
    "unbilled" INTEGER NOT NULL,
    "notCharged" INTEGER NOT NULL,
    "imported" INTEGER NOT NULL,
    "earnedCents" INTEGER NOT NULL
);
CREATE INDEX "WorkOutcome_sessionId_idx" ON "WorkOutcome"("sessionId");
CREATE INDEX "WorkOutcome_countsOn_idx" ON "WorkOutcome"("countsOn");

CREATE TABLE "WorkBacklog" (
    "sessionId" TEXT NOT NULL PRIMARY KEY
);
INSERT INTO "WorkBacklog" SELECT "id" FROM "ConsultingSession" WHERE "status" = 'completed';
