-- CreateTable
CREATE TABLE "SitePage" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "kind" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "isHidden" BOOLEAN NOT NULL DEFAULT false,
    "published" TEXT,
    "draft" TEXT,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "savedBy" TEXT,
    "deletedAs" TEXT,
    "stamp" TEXT
);

-- CreateTable
CREATE TABLE "SitePageVersion" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "pageId" TEXT NOT NULL,
    "content" TEXT NOT NULL,
    "wasPublished" BOOLEAN NOT NULL,
    "author" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "SitePageVersion_pageId_fkey" FOREIGN KEY ("pageId") REFERENCES "SitePage" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "FormerPageAddress" (
    "path" TEXT NOT NULL PRIMARY KEY,
    "pageId" TEXT NOT NULL,
    CONSTRAINT "FormerPageAddress_pageId_fkey" FOREIGN KEY ("pageId") REFERENCES "SitePage" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "SitePageVersion_pageId_idx" ON "SitePageVersion"("pageId");
