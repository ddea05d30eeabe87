import { TriangleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { Empty } from './Empty';

/** An error boundary. It shows a panel's failure in that panel, so that the rest of the window keeps working. */
export class Boundary extends Component<{ name: string; children: ReactNode }, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown): { failure: string } {
    return { failure: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.failure === undefined) return this.props.children;
    return (
      <Empty icon={TriangleAlert} tone="bad" title={`${this.props.name} failed`}>
        {this.state.failure}
        <div className="row">
          <button onClick={() => this.setState({ failure: undefined })}>Try again</button>
        </div>
      </Empty>
    );
  }
}
