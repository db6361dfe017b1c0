import { BrainCircuit, CodeXml, Compass, type LucideIcon, UsersRound } from "lucide-react";
import type { ServiceId } from "~/domain/catalog/services";

/** A service keeps its colour through all three steps. */
export const SERVICE_LOOKS: Record<ServiceId, { icon: LucideIcon; surface: string }> = {
  "web-development": { icon: CodeXml, surface: "bg-lime" },
  "ai-integration": { icon: BrainCircuit, surface: "bg-lilac" },
  "crm-solutions": { icon: UsersRound, surface: "bg-sky" },
  "business-strategy": { icon: Compass, surface: "bg-coral" },
};
