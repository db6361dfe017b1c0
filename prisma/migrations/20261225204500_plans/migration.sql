CREATE TABLE "Plan" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "description" TEXT,
    "service" TEXT,
    "feeCents" INTEGER NOT NULL,
    "minutes" INTEGER NOT NULL,
    "overageRateCents" INTEGER NOT NULL,
    "rolloverMonths" INTEGER NOT NULL,
    "rolloverCapMinutes" INTEGER,
    "withdrawnAt" DATETIME,
    CONSTRAINT "Plan_service_fkey" FOREIGN KEY ("service") REFERENCES "Service" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

ALTER TABLE "Retainer" ADD COLUMN "planId" TEXT CONSTRAINT "Retainer_planId_fkey" REFERENCES "Plan" ("id") ON DELETE RESTRICT ON UPDATE CASCADE;
