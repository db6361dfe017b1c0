-- The migrator adds the tally of each project's minutes, and its triggers.
DROP INDEX "ConsultingSession_projectId_isTest_usedMinutes_idx";
CREATE INDEX "ConsultingSession_projectId_idx" ON "ConsultingSession"("projectId");

CREATE INDEX "Order_status_retainerId_idx" ON "Order"("status", "retainerId");
