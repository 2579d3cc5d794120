import { Component, type ReactNode } from "react";
import { Failure } from "../ui/states";

/** Keeps the shell standing when a page throws, or when its script is gone after an upgrade of the server. */
export class Crash extends Component<{ children: ReactNode; location: string }, { failedAt?: string; error?: Error }> {
  override state: { failedAt?: string; error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error, failedAt: location.pathname };
  }

  override render() {
    const { error, failedAt } = this.state;
    return error && failedAt === this.props.location ? (
      <Failure error={new Error(`This page could not be shown: ${error.message}`)} retry={() => location.reload()} />
    ) : (
      this.props.children
    );
  }
}
