import {
  BrainCircuit,
  CodeXml,
  Compass,
  type LucideIcon,
  MessagesSquare,
  UsersRound,
} from "lucide-react";

interface Look {
  icon: LucideIcon;
  surface: string;
}

const LOOKS: Record<string, Look> = {
  "web-development": { icon: CodeXml, surface: "bg-lime" },
  "ai-integration": { icon: BrainCircuit, surface: "bg-lilac" },
  "crm-solutions": { icon: UsersRound, surface: "bg-sky" },
  "business-strategy": { icon: Compass, surface: "bg-coral" },
};

/** A service keeps its colour through all three steps. */
export function serviceLook(service: string): Look {
  return LOOKS[service] ?? { icon: MessagesSquare, surface: "bg-mist" };
}
