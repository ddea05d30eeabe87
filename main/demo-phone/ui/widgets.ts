import { mdiArrowLeft } from '@mdi/js';
import { fillBox, fillCircle, traceBox } from './shapes';
import { COLOR, STATUS_BAR_DP } from './theme';
import type { Child, Field, Font, Props, Range, View } from './view';

export const VIEW = 'android.view.View';
export const VIEW_GROUP = 'android.view.ViewGroup';
/** How far a slider's track stops short of its bounds. */
export const TRACK_INSET_DP = 16;

export function frame(props: Props, ...children: Child[]): View {
  return { className: 'FrameLayout', children, ...props };
}

export function column(props: Props, ...children: Child[]): View {
  return { className: 'LinearLayout', flow: 'column', children, ...props };
}

export function row(props: Props, ...children: Child[]): View {
  return { className: 'LinearLayout', flow: 'row', children, ...props };
}

export function list(props: Props, ...children: Child[]): View {
  const className = 'androidx.recyclerview.widget.RecyclerView';
  return column({ className, scroll: 'recycles', weight: 1, ...props }, ...children);
}

export function scrollView(props: Props, ...children: Child[]): View {
  return column({ className: 'ScrollView', scroll: 'hides', weight: 1, ...props }, column({}, ...children));
}

/** Rows of equal cells. */
export function grid(columns: number, cells: View[], rowProps: Props = {}): View[] {
  return Array.from({ length: Math.ceil(cells.length / columns) }, (_, at) => {
    const cellAt = (offset: number): View => ({ ...(cells[at * columns + offset] ?? space()), weight: 1 });
    return row(rowProps, ...Array.from({ length: columns }, (_, offset) => cellAt(offset)));
  });
}

export function space(props: Props = { weight: 1 }): View {
  return { className: VIEW, unlisted: true, ...props };
}

export function label(text: string, font: Partial<Font> = {}, props: Props = {}): View {
  const width = props.weight || font.centred ? undefined : 'wrap';
  return { className: 'TextView', text, font: { size: 16, color: COLOR.text, ...font }, width, ...props };
}

export function caption(text: string, props: Props = {}): View {
  return label(text, { size: 14, color: COLOR.muted }, props);
}

export function image(path: string, color: string, size = 24, props: Props = {}): View {
  return { className: 'ImageView', icon: { path, color, size }, width: size, height: size, ...props };
}

/** With no description it is one of the unlabeled icons that real apps are full of. */
export function iconButton(path: string, props: Props, color: string = COLOR.text, size = 24): View {
  return image(path, color, size, { className: 'ImageButton', width: 48, height: 48, radius: 48, ...props });
}

export function button(text: string, props: Props, color: string = COLOR.white): View {
  const font = { size: 15, color, medium: true, centred: true };
  return label(text, font, {
    className: 'Button',
    height: 48,
    padding: [24, 0],
    radius: 24,
    background: COLOR.primary,
    ...props,
  });
}

export function textButton(text: string, props: Props, color: string = COLOR.primary): View {
  return button(text, { background: undefined, padding: [14, 0], ...props }, color);
}

export function editText(id: string, field: Field, props: Props = {}, size = 16): View {
  return { className: 'EditText', id, field, font: { size, color: COLOR.text }, padding: [16, 14], ...props };
}

/** A field's value and change handler, for a string in an app's state. */
export function bound<Key extends string>(state: Record<Key, string>, key: Key): Pick<Field, 'value' | 'onChange'> {
  return { value: state[key], onChange: (value) => (state[key] = value) };
}

export function avatar(name: string, color: string, size = 44): View {
  const font = { size: size * 0.44, color: COLOR.white, medium: true, centred: true };
  const initial = label(name.slice(0, 1), font, { unlisted: true });
  return { className: 'ImageView', width: size, height: size, radius: size, background: color, children: [initial] };
}

export function toggle(checked: boolean, props: Props = {}): View {
  const draw: View['draw'] = (context) => {
    fillBox(context, [1, 8, 51, 40], checked ? COLOR.primary : COLOR.container, 16);
    if (!checked) {
      traceBox(context, [2, 9, 50, 39], 15);
      context.strokeStyle = '#7b7f8d';
      context.lineWidth = 2;
      context.stroke();
    }
    fillCircle(context, [checked ? 35 : 17, 24], checked ? 12 : 8, checked ? COLOR.white : '#7b7f8d');
  };
  return { className: 'Switch', checked, width: 52, height: 48, draw, ...props };
}

export function slider(range: Range, props: Props = {}, color: string = COLOR.primary): View {
  const draw: View['draw'] = (context, { width }) => {
    const x = TRACK_INSET_DP + ((width - 2 * TRACK_INSET_DP) * (range.value - range.min)) / (range.max - range.min);
    fillBox(context, [TRACK_INSET_DP, 21, width - TRACK_INSET_DP, 27], 'rgba(140, 150, 180, 0.35)', 3);
    fillBox(context, [TRACK_INSET_DP, 21, x, 27], color, 3);
    fillCircle(context, [x, 24], 11, color);
  };
  return { className: 'SeekBar', range, height: 48, draw, ...props };
}

export function toolbar(title: string, onUp: (() => void) | undefined, ...actions: Child[]): View {
  return column(
    { id: 'app_bar', padding: [0, STATUS_BAR_DP, 0, 0] },
    row(
      { className: VIEW_GROUP, id: 'toolbar', height: 64, padding: [4, 0] },
      onUp && iconButton(mdiArrowLeft, { description: 'Navigate up', onTap: onUp }),
      label(title, { size: 22, maxLines: 1 }, { margin: [onUp ? 8 : 16, 0] }),
      space(),
      actions.length > 0 && row({ className: 'androidx.appcompat.widget.LinearLayoutCompat' }, ...actions),
    ),
  );
}

/** A clickable row whose words are all in its children. */
export function listItem(item: { title: string; summary?: string; start?: View; end?: View }, props: Props): View {
  return row(
    { padding: [24, item.summary ? 14 : 10, 20, item.summary ? 14 : 10], ...props },
    item.start && row({ id: 'icon_frame', padding: [0, 0, 18, 0] }, { id: 'android:id/icon', ...item.start }),
    column(
      { className: 'RelativeLayout', weight: 1, padding: [0, item.summary ? 0 : 8] },
      label(item.title, { size: 18 }, { id: 'android:id/title' }),
      item.summary !== undefined && caption(item.summary, { id: 'android:id/summary' }),
    ),
    item.end && row({ id: 'android:id/widget_frame', padding: [16, 0, 0, 0] }, item.end),
  );
}

/** A message in a conversation: a sent one on the right, a received one on the left. */
export function bubble(text: string, isSent: boolean): View {
  const look = { padding: [16, 10], radius: 20, background: isSent ? COLOR.primary : COLOR.container } as const;
  return frame(
    { padding: isSent ? [64, 4, 16, 4] : [16, 4, 64, 4] },
    label(text, { color: isSent ? COLOR.white : COLOR.text }, { ...look, id: 'message_text', at: [Number(isSent), 0] }),
  );
}

/** The rounded field in which a message is written. It fills its row, up to the Send button. */
export function messageField(id: string, field: Field): View {
  return editText(id, field, {
    weight: 1,
    margin: [0, 0, 8, 0],
    padding: [20, 14],
    radius: 26,
    background: COLOR.container,
  });
}

export function floatingButton(path: string, props: Props): View {
  const look = {
    width: 60,
    height: 60,
    radius: 18,
    background: COLOR.primaryContainer,
    margin: 20,
    at: [1, 1],
  } as const;
  return iconButton(path, { ...look, ...props }, COLOR.onPrimaryContainer, 26);
}

export interface Alert {
  title: string;
  message: string;
  confirm: string;
  onConfirm: () => void;
  onCancel: () => void;
}

export function alert({ title, message, confirm, onConfirm, onCancel }: Alert): View {
  return column(
    { className: 'androidx.appcompat.widget.LinearLayoutCompat', id: 'parentPanel' },
    column(
      { id: 'topPanel' },
      row(
        { id: 'title_template', padding: [24, 24, 24, 14] },
        label(title, { size: 24 }, { id: 'alertTitle', weight: 1 }),
      ),
    ),
    frame(
      { id: 'contentPanel' },
      scrollView({ id: 'scrollView' }, caption(message, { id: 'android:id/message', margin: [24, 0] })),
    ),
    false,
    frame(
      { className: 'ScrollView', id: 'buttonPanel' },
      row(
        { padding: [12, 16, 14, 14] },
        false,
        space(),
        textButton('Cancel', { id: 'android:id/button2', onTap: onCancel }),
        textButton(confirm, { id: 'android:id/button1', onTap: onConfirm }),
      ),
    ),
  );
}
