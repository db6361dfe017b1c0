ALTER TABLE "Retainer" ADD COLUMN "renewalDay" INTEGER NOT NULL DEFAULT 1;
ALTER TABLE "Retainer" ADD COLUMN "isPending" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Retainer" ADD COLUMN "endedAt" DATETIME;
ALTER TABLE "Retainer" ADD COLUMN "poNumber" TEXT;
ALTER TABLE "Retainer" ADD COLUMN "isEndedByClient" BOOLEAN NOT NULL DEFAULT false;
DROP INDEX "Retainer_renewsOn_idx";
CREATE INDEX "Retainer_endedAt_renewsOn_idx" ON "Retainer"("endedAt", "renewsOn");

ALTER TABLE "OrderLine" ADD COLUMN "isRetainerFee" BOOLEAN NOT NULL DEFAULT false;

CREATE TABLE "RetainerPeriod" (
    "orderId" TEXT NOT NULL PRIMARY KEY,
    "retainerId" TEXT NOT NULL,
    "lotId" TEXT NOT NULL,
    "startsOn" TEXT NOT NULL,
    "endsOn" TEXT NOT NULL,
    "service" TEXT NOT NULL,
    "overageRateCents" INTEGER NOT NULL,
    "warnedPercent" INTEGER NOT NULL DEFAULT 0,
    CONSTRAINT "RetainerPeriod_orderId_fkey" FOREIGN KEY ("orderId") REFERENCES "Order" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "RetainerPeriod_retainerId_fkey" FOREIGN KEY ("retainerId") REFERENCES "Retainer" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "RetainerPeriod_lotId_fkey" FOREIGN KEY ("lotId") REFERENCES "Lot" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);
CREATE UNIQUE INDEX "RetainerPeriod_lotId_key" ON "RetainerPeriod"("lotId");
CREATE UNIQUE INDEX "RetainerPeriod_retainerId_startsOn_key" ON "RetainerPeriod"("retainerId", "startsOn");
CREATE INDEX "RetainerPeriod_endsOn_idx" ON "RetainerPeriod"("endsOn");

CREATE TABLE "CappedMinutes" (
    "lotId" TEXT NOT NULL,
    "lastDay" TEXT NOT NULL,
    "minutes" INTEGER NOT NULL,

    PRIMARY KEY ("lotId", "lastDay"),
    CONSTRAINT "CappedMinutes_lotId_fkey" FOREIGN KEY ("lotId") REFERENCES "Lot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
