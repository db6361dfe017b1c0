import type { StartingText } from "~/domain/pages/schemas";
import { adDesign } from "./ad-design";
import { aiAutomation } from "./ai-automation";
import { apiIntegration } from "./api-integration";
import { cmsDevelopment } from "./cms-development";
import { computerVision } from "./computer-vision";
import { customCrm } from "./custom-crm";
import { customWebsites } from "./custom-websites";
import { customerAnalytics } from "./customer-analytics";
import { digitalArt } from "./digital-art";
import { eCommerce } from "./e-commerce";
import { logoDesign } from "./logo-design";
import { machineLearning } from "./machine-learning";
import { SERVICE_GROUPS, type ServiceSlug } from "./menu";
import { naturalLanguageProcessing } from "./natural-language-processing";
import { pipelineManagement } from "./pipeline-management";
import { predictiveAnalytics } from "./predictive-analytics";
import { reportingTools } from "./reporting-tools";
import { salesAutomation } from "./sales-automation";
import { vectorGraphics } from "./vector-graphics";
import { videoProduction } from "./video-production";
import { webApplications } from "./web-applications";

export { SERVICE_GROUPS };

// Keyed by slug, so a menu entry without copy, or copy without an entry, fails the type check.
const copyBySlug: Record<ServiceSlug, StartingText<"service">> = {
  "custom-websites": customWebsites,
  "e-commerce": eCommerce,
  "web-applications": webApplications,
  "cms-development": cmsDevelopment,
  "api-integration": apiIntegration,
  "machine-learning": machineLearning,
  "natural-language-processing": naturalLanguageProcessing,
  "computer-vision": computerVision,
  "predictive-analytics": predictiveAnalytics,
  "ai-automation": aiAutomation,
  "custom-crm": customCrm,
  "sales-automation": salesAutomation,
  "customer-analytics": customerAnalytics,
  "pipeline-management": pipelineManagement,
  "reporting-tools": reportingTools,
  "logo-design": logoDesign,
  "ad-design": adDesign,
  "video-production": videoProduction,
  "vector-graphics": vectorGraphics,
  "digital-art": digitalArt,
};

export const SERVICE_PAGES = SERVICE_GROUPS.flatMap((group) =>
  group.services.map(({ slug, name }) => ({ ...copyBySlug[slug], slug, name, group: group.id })),
);
