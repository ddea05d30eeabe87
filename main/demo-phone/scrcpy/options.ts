export const VERSION = '3.3.4';

/** Options of scrcpy 3.3.4 that change nothing here. */
const IGNORED = new Set(
  `audio_codec video_source audio_source audio_dup video_bit_rate audio_bit_rate angle crop display_id show_touches
  video_codec_options audio_codec_options video_encoder audio_encoder list_encoders list_displays list_cameras
  list_camera_sizes camera_id camera_size camera_facing camera_ar camera_fps camera_high_speed new_display
  vd_destroy_content vd_system_decorations capture_orientation display_ime_policy stay_awake
  screen_off_timeout power_off_on_close`.split(/\s+/),
);

const DEFAULTS = {
  scid: '-1',
  log_level: 'debug',
  video_codec: 'h264',
  max_size: 0,
  max_fps: 0,
  video: true,
  audio: true,
  control: true,
  tunnel_forward: false,
  power_on: true,
  clipboard_autosync: true,
  downsize_on_error: true,
  cleanup: true,
  list_apps: false,
  send_device_meta: true,
  send_frame_meta: true,
  send_dummy_byte: true,
  send_codec_meta: true,
};

export type ScrcpyOptions = typeof DEFAULTS;

/** A failure that ends the server. Its message is the Java exception's text. */
export class ServerException extends Error {}

export function parseOptions([version, ...pairs]: string[], warn: (message: string) => void): ScrcpyOptions {
  if (version === undefined) throw illegal('Missing client version');
  if (version !== VERSION) throw illegal(`The server version (${VERSION}) does not match the client (${version})`);
  const options = { ...DEFAULTS };
  for (const pair of pairs) {
    const [, name, value = ''] = /^([^=]*)=([^]*)$/.exec(pair) ?? [];
    if (name === undefined) throw illegal(`Invalid key=value pair: "${pair}"`);
    if (Object.hasOwn(DEFAULTS, name))
      Object.assign(options, { [name]: parseValue(name as keyof ScrcpyOptions, value) });
    else if (name === 'raw_stream') {
      if (value !== 'true') continue;
      options.send_device_meta = options.send_frame_meta = options.send_dummy_byte = options.send_codec_meta = false;
    } else if (!IGNORED.has(name)) warn(`Unknown server option: ${name}`);
  }
  options.max_size &= ~7;
  return options;
}

export function socketNameOf({ scid }: ScrcpyOptions): string {
  return scid === '-1' ? 'scrcpy' : `scrcpy_${parseInt(scid, 16).toString(16).padStart(8, '0')}`;
}

function parseValue(name: keyof ScrcpyOptions, value: string): string | number | boolean {
  const badNumber = new ServerException(`java.lang.NumberFormatException: For input string: "${value}"`);
  if (name === 'scid' && value !== '-1' && !(/^[0-9a-f]+$/i.test(value) && parseInt(value, 16) < 2 ** 31))
    throw badNumber;
  if (typeof DEFAULTS[name] === 'boolean') return value.toLowerCase() === 'true';
  if (typeof DEFAULTS[name] === 'string') return value.toLowerCase();
  if (!/^-?\d+(\.\d+)?$/.test(value)) throw badNumber;
  return Number(value);
}

function illegal(message: string): ServerException {
  return new ServerException(`java.lang.IllegalArgumentException: ${message}`);
}
