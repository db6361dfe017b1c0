import type { ReactNode } from "react";
import { useRoot } from "../hooks/use-root";
import { TextField } from "../kit/field";

export function EmailField(): ReactNode {
  return <TextField name="email" type="email" label="Email" autoComplete="email" required />;
}

export function NewPasswordField({
  name = "password",
  label = "Password",
  required = true,
}: {
  name?: string;
  label?: string;
  required?: boolean;
}): ReactNode {
  return (
    <TextField
      name={name}
      type="password"
      label={label}
      hint={`Minimum ${useRoot().minPasswordLength} characters`}
      autoComplete="new-password"
      required={required}
    />
  );
}

export function CurrentPasswordField({ name = "password" }: { name?: string }): ReactNode {
  return (
    <TextField
      name={name}
      type="password"
      label="Current Password"
      autoComplete="current-password"
      required
    />
  );
}

export function CodeField({ hint }: { hint: string }): ReactNode {
  return (
    <TextField
      name="code"
      label="Code"
      hint={hint}
      autoComplete="one-time-code"
      autoCapitalize="none"
      spellCheck={false}
      required
    />
  );
}

export function NameFields(): ReactNode {
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <TextField name="firstName" label="First Name" autoComplete="given-name" required />
      <TextField name="lastName" label="Last Name" autoComplete="family-name" required />
    </div>
  );
}

export function ContactFields(): ReactNode {
  return (
    <div className="grid gap-4 sm:grid-cols-2">
      <TextField name="phone" type="tel" label="Phone (optional)" autoComplete="tel" />
      <TextField name="company" label="Company (optional)" autoComplete="organization" />
    </div>
  );
}
