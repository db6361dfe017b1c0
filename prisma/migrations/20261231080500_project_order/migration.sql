CREATE INDEX "Project_archivedAt_warnedPercent_createdAt_id_idx" ON "Project"("archivedAt", "warnedPercent", "createdAt", "id");
