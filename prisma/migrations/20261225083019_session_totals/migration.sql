-- DropTable
PRAGMA foreign_keys=off;
DROP TABLE "LowBalanceNotice";
PRAGMA foreign_keys=on;

-- CreateIndex
CREATE INDEX "ConsultingSession_archivedAt_userId_status_idx" ON "ConsultingSession"("archivedAt", "userId", "status");

-- CreateIndex
CREATE INDEX "Lot_voidedAt_userId_isTest_totalMinutes_usedMinutes_idx" ON "Lot"("voidedAt", "userId", "isTest", "totalMinutes", "usedMinutes");
