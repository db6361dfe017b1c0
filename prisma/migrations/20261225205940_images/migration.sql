-- CreateTable
CREATE TABLE "Image" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "touchedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "ImageFile" (
    "imageId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "checksum" TEXT NOT NULL,
    "content" BLOB NOT NULL,

    PRIMARY KEY ("imageId", "name"),
    CONSTRAINT "ImageFile_imageId_fkey" FOREIGN KEY ("imageId") REFERENCES "Image" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ImageUse" (
    "holder" TEXT NOT NULL,
    "imageId" TEXT NOT NULL,

    PRIMARY KEY ("holder", "imageId"),
    CONSTRAINT "ImageUse_imageId_fkey" FOREIGN KEY ("imageId") REFERENCES "Image" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "ImageUse_imageId_idx" ON "ImageUse"("imageId");
