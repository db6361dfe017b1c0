-- DropIndex
DROP INDEX "Ticket_status_awaitsStaff_idx";

-- CreateIndex
CREATE INDEX "Ticket_status_createdAt_idx" ON "Ticket"("status", "createdAt");

-- CreateIndex
CREATE INDEX "Ticket_awaitsStaff_createdAt_idx" ON "Ticket"("awaitsStaff", "createdAt");

-- CreateIndex
CREATE INDEX "Ticket_priority_createdAt_idx" ON "Ticket"("priority", "createdAt");
