-- AlterTable
ALTER TABLE "Mail" ADD COLUMN "bouncedAt" DATETIME;

-- CreateTable
CREATE TABLE "IncomingMail" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "status" TEXT NOT NULL DEFAULT 'waiting',
    "holdReason" TEXT,
    "originalBytes" INTEGER,
    "fingerprint" TEXT,
    "messageKey" TEXT,
    "parentId" TEXT,
    "senderAddress" TEXT,
    "senderName" TEXT NOT NULL DEFAULT '',
    "subject" TEXT NOT NULL DEFAULT '',
    "text" TEXT NOT NULL DEFAULT '',
    "wholeText" TEXT,
    "fileNames" TEXT NOT NULL DEFAULT '',
    "leftOutNames" TEXT NOT NULL DEFAULT '',
    "ticketId" TEXT,
    "ticketMessageId" TEXT,
    "leadId" TEXT,
    "bouncedMailId" TEXT,
    "createdAt" DATETIME NOT NULL,
    "sortedAt" DATETIME NOT NULL,
    CONSTRAINT "IncomingMail_ticketId_fkey" FOREIGN KEY ("ticketId") REFERENCES "Ticket" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "IncomingMail_ticketMessageId_fkey" FOREIGN KEY ("ticketMessageId") REFERENCES "TicketMessage" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "IncomingMail_leadId_fkey" FOREIGN KEY ("leadId") REFERENCES "Lead" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "IncomingMail_bouncedMailId_fkey" FOREIGN KEY ("bouncedMailId") REFERENCES "Mail" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ReplyToken" (
    "tokenHash" TEXT NOT NULL PRIMARY KEY,
    "ticketId" TEXT NOT NULL,
    "isForStaff" BOOLEAN NOT NULL,
    "addressHash" TEXT NOT NULL,
    "userId" TEXT,
    "readerIds" TEXT NOT NULL,
    CONSTRAINT "ReplyToken_ticketId_fkey" FOREIGN KEY ("ticketId") REFERENCES "Ticket" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SavedReply" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "title" TEXT NOT NULL,
    "text" TEXT NOT NULL
);

-- CreateIndex
CREATE UNIQUE INDEX "IncomingMail_fingerprint_key" ON "IncomingMail"("fingerprint");

-- CreateIndex
CREATE UNIQUE INDEX "IncomingMail_ticketMessageId_key" ON "IncomingMail"("ticketMessageId");

-- CreateIndex
CREATE INDEX "IncomingMail_status_createdAt_idx" ON "IncomingMail"("status", "createdAt");

-- CreateIndex
CREATE INDEX "IncomingMail_senderAddress_createdAt_idx" ON "IncomingMail"("senderAddress", "createdAt");

-- CreateIndex
CREATE INDEX "IncomingMail_messageKey_idx" ON "IncomingMail"("messageKey");

-- CreateIndex
CREATE INDEX "IncomingMail_ticketId_idx" ON "IncomingMail"("ticketId");

-- CreateIndex
CREATE INDEX "IncomingMail_leadId_idx" ON "IncomingMail"("leadId");

-- CreateIndex
CREATE INDEX "IncomingMail_bouncedMailId_idx" ON "IncomingMail"("bouncedMailId");

-- CreateIndex
CREATE INDEX "ReplyToken_ticketId_idx" ON "ReplyToken"("ticketId");
