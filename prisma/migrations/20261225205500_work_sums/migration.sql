DROP INDEX "ConsultingSession_projectId_idx";
CREATE INDEX "ConsultingSession_projectId_isTest_usedMinutes_idx" ON "ConsultingSession"("projectId", "isTest", "usedMinutes");
CREATE INDEX "ConsultingSession_clientId_workedOn_idx" ON "ConsultingSession"("clientId", "workedOn");
CREATE INDEX "ConsultingSession_week_sums_idx" ON "ConsultingSession"("status", "workedOn", "staffId", "usedMinutes", "isTest", "archivedAt");
