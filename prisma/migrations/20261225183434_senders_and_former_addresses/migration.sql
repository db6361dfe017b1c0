-- CreateTable
CREATE TABLE "FormerAddress" (
    "addressHash" TEXT NOT NULL,
    "userId" TEXT NOT NULL,

    PRIMARY KEY ("addressHash", "userId"),
    CONSTRAINT "FormerAddress_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- RedefineTables
CREATE TABLE "new_Invitation" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "email" TEXT NOT NULL,
    "firstName" TEXT NOT NULL,
    "lastName" TEXT NOT NULL,
    "clientId" TEXT,
    "clientRole" TEXT,
    "staffRole" TEXT,
    "senderId" TEXT,
    "tokenHash" TEXT,
    "createdAt" DATETIME NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    CONSTRAINT "Invitation_clientId_fkey" FOREIGN KEY ("clientId") REFERENCES "Client" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Invitation_senderId_fkey" FOREIGN KEY ("senderId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Invitation" ("clientId", "clientRole", "createdAt", "email", "expiresAt", "firstName", "id", "lastName", "staffRole", "tokenHash") SELECT "clientId", "clientRole", "createdAt", "email", "expiresAt", "firstName", "id", "lastName", "staffRole", "tokenHash" FROM "Invitation";
DROP TABLE "Invitation";
ALTER TABLE "new_Invitation" RENAME TO "Invitation";
CREATE UNIQUE INDEX "Invitation_tokenHash_key" ON "Invitation"("tokenHash");
CREATE INDEX "Invitation_clientId_idx" ON "Invitation"("clientId");
CREATE INDEX "Invitation_email_idx" ON "Invitation"("email");
CREATE INDEX "Invitation_senderId_idx" ON "Invitation"("senderId");

-- CreateIndex
CREATE INDEX "FormerAddress_userId_idx" ON "FormerAddress"("userId");
