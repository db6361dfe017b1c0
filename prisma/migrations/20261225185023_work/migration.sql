-- AlterTable
ALTER TABLE "ConsultingSession" ADD COLUMN "isNotCharged" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "ConsultingSession" ADD COLUMN "agreedRateCents" INTEGER;

-- CreateTable
CREATE TABLE "FormerRate" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "clientId" TEXT,
    "service" TEXT NOT NULL,
    "rateCents" INTEGER,
    "endedOn" TEXT NOT NULL,
    CONSTRAINT "FormerRate_clientId_fkey" FOREIGN KEY ("clientId") REFERENCES "Client" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "DeskTimer" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "staffId" TEXT NOT NULL,
    "clientId" TEXT,
    "service" TEXT,
    "projectId" TEXT,
    "ticketId" TEXT,
    "note" TEXT,
    "isNotCharged" BOOLEAN NOT NULL DEFAULT false,
    "isTest" BOOLEAN NOT NULL DEFAULT false,
    "startedAt" DATETIME NOT NULL,
    "stoppedAt" DATETIME,
    CONSTRAINT "DeskTimer_staffId_fkey" FOREIGN KEY ("staffId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "DeskTimer_clientId_fkey" FOREIGN KEY ("clientId") REFERENCES "Client" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "DeskTimer_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "DeskTimer_ticketId_fkey" FOREIGN KEY ("ticketId") REFERENCES "Ticket" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "TimesheetRow" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "staffId" TEXT NOT NULL,
    "weekOf" TEXT NOT NULL,
    "clientId" TEXT NOT NULL,
    "projectId" TEXT,
    "service" TEXT NOT NULL,
    CONSTRAINT "TimesheetRow_staffId_fkey" FOREIGN KEY ("staffId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "TimesheetRow_clientId_fkey" FOREIGN KEY ("clientId") REFERENCES "Client" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "TimesheetRow_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "FormerRate_service_clientId_idx" ON "FormerRate"("service", "clientId");

-- CreateIndex
CREATE INDEX "DeskTimer_staffId_idx" ON "DeskTimer"("staffId");

-- CreateIndex
CREATE INDEX "TimesheetRow_staffId_weekOf_idx" ON "TimesheetRow"("staffId", "weekOf");

-- CreateIndex
CREATE INDEX "ConsultingSession_staffId_workedOn_idx" ON "ConsultingSession"("staffId", "workedOn");

-- CreateIndex
CREATE INDEX "ConsultingSession_workedOn_status_finishedAt_idx" ON "ConsultingSession"("workedOn", "status", "finishedAt");

-- CreateIndex
CREATE INDEX "ConsultingSession_projectId_idx" ON "ConsultingSession"("projectId");

-- CreateIndex
CREATE INDEX "ConsultingSession_ticketId_idx" ON "ConsultingSession"("ticketId");
