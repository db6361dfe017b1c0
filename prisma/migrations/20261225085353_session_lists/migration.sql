-- DropIndex
DROP INDEX "ConsultingSession_archivedAt_userId_status_idx";

-- DropIndex
DROP INDEX "Lot_voidedAt_userId_isTest_totalMinutes_usedMinutes_idx";

-- CreateIndex
CREATE INDEX "ConsultingSession_archivedAt_status_createdAt_idx" ON "ConsultingSession"("archivedAt", "status", "createdAt");

-- CreateIndex
CREATE INDEX "ConsultingSession_archivedAt_userId_createdAt_status_idx" ON "ConsultingSession"("archivedAt", "userId", "createdAt", "status");

-- CreateIndex
CREATE INDEX "Lot_voidedAt_userId_createdAt_isTest_totalMinutes_usedMinutes_idx" ON "Lot"("voidedAt", "userId", "createdAt", "isTest", "totalMinutes", "usedMinutes");
