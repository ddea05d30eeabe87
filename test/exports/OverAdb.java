import java.io.*;
import java.lang.reflect.Proxy;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.*;
import javax.xml.parsers.DocumentBuilderFactory;
import kotlin.coroutines.EmptyCoroutineContext;
import kotlinx.coroutines.BuildersKt;
import maestro.*;
import maestro.device.Platform;
import maestro.orchestra.Orchestra;
import maestro.orchestra.util.Env;
import maestro.orchestra.yaml.YamlCommandReader;
import org.w3c.dom.Element;

/**
 * Runs a flow under Maestro's own parser and engine: `OverAdb ADB_PORT FLOW [NAME=VALUE]...`. Maestro's Android driver
 * needs its app on the phone, so this one does each of that driver's moves with a shell command.
 */
public class OverAdb {
  static final Map<String, Integer> KEYS = Map.of("ENTER", 66, "BACKSPACE", 67, "BACK", 4, "HOME", 3);
  static int port, width, height;

  public static void main(String[] args) throws Exception {
    port = Integer.parseInt(args[0]);
    String[] size = shell("wm size").trim().split("\\D+");
    width = Integer.parseInt(size[1]);
    height = Integer.parseInt(size[2]);
    Map<String, String> env = new HashMap<>();
    for (int at = 2; at < args.length; at++) env.put(args[at].split("=", 2)[0], args[at].split("=", 2)[1]);
    var commands = Env.INSTANCE.withEnv(YamlCommandReader.INSTANCE.readCommands(Path.of(args[1])), env);
    Class<?>[] type = {Driver.class};
    var driver = (Driver) Proxy.newProxyInstance(type[0].getClassLoader(), type, (self, method, given) -> drive(method.getName().split("-")[0], given));
    var orchestra = orchestraOf(new Maestro(driver));
    Orchestra.FlowResult result = BuildersKt.runBlocking(EmptyCoroutineContext.INSTANCE, (scope, done) -> orchestra.runFlow(commands, done));
    System.exit(result.getSuccess() ? 0 : 1);
  }

  /** Java reaches Kotlin's default arguments through a constructor that takes a mask of those left out. */
  static Orchestra orchestraOf(Maestro maestro) throws Exception {
    var constructor = Arrays.stream(Orchestra.class.getConstructors()).filter(it -> it.isSynthetic()).findFirst().orElseThrow();
    Map<Class<?>, Object> blanks = Map.of(Maestro.class, maestro, boolean.class, false, long.class, 0L, int.class, ~1);
    return (Orchestra) constructor.newInstance(Arrays.stream(constructor.getParameterTypes()).map(blanks::get).toArray());
  }

  static Object drive(String move, Object[] args) throws Exception {
    return switch (move) {
      case "deviceInfo" -> new DeviceInfo(Platform.ANDROID, width, height, width, height);
      case "capabilities" -> List.of(Capability.FAST_HIERARCHY);
      case "contentDescriptor" -> tree();
      case "waitForAppToSettle" -> null;
      case "isKeyboardVisible" -> shell("dumpsys input_method").contains("mInputShown=true");
      case "launchApp" -> {
        System.out.printf("launched at %d%n", System.currentTimeMillis());
        yield shell("am start -W -a android.intent.action.MAIN -c android.intent.category.LAUNCHER -p " + args[0]);
      }
      case "stopApp" -> shell("am force-stop " + args[0]);
      case "clearAppState" -> shell("pm clear " + args[0]);
      case "openLink" -> shell("am start -a android.intent.action.VIEW -d " + quoted(args[0]));
      case "tap" -> shell("input tap " + at(args[0]));
      case "longPress" -> shell("input swipe " + at(args[0]) + " " + at(args[0]) + " 3000");
      case "swipe" -> swipe(args);
      case "backPress", "hideKeyboard" -> shell("input keyevent 4");
      case "pressKey" -> shell("input keyevent " + KEYS.get(args[0].toString()));
      case "eraseText" -> shell("input keyevent" + " 67".repeat((int) args[0]));
      case "inputText" -> shell("input text " + quoted(args[0]).replace(" ", "%s"));
      case "setPermissions" -> System.out.printf("permissions %s%n", args[1]);
      case "setAndroidChromeDevToolsEnabled" -> null;
      default -> throw new UnsupportedOperationException(move);
    };
  }

  /** Between two points, or from a point or the middle to a tenth of the display short of its edge. */
  static String swipe(Object[] args) throws IOException {
    if (args[0] instanceof SwipeDirection) return swipe(new Object[] {new Point(width / 2, height / 2), args[0], args[1]});
    Point from = (Point) args[0];
    Point to = args[1] instanceof Point end ? end : switch ((SwipeDirection) args[1]) {
      case UP -> new Point(from.getX(), height / 10);
      case DOWN -> new Point(from.getX(), height * 9 / 10);
      case LEFT -> new Point(width / 10, from.getY());
      case RIGHT -> new Point(width * 9 / 10, from.getY());
    };
    return shell("input swipe " + at(from) + " " + at(to) + " " + args[2]);
  }

  static TreeNode tree() throws Exception {
    String dump = shell("uiautomator dump /dev/tty");
    byte[] xml = dump.substring(0, dump.lastIndexOf('>') + 1).getBytes(StandardCharsets.UTF_8);
    return treeOf(DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new ByteArrayInputStream(xml)).getDocumentElement());
  }

  static TreeNode treeOf(Element node) {
    Map<String, String> attributes = new HashMap<>();
    Map.of("text", "text", "content-desc", "accessibilityText", "hint", "hintText", "resource-id", "resource-id", "bounds", "bounds", "checked", "checked")
        .forEach((theirs, ours) -> { if (node.hasAttribute(theirs)) attributes.put(ours, node.getAttribute(theirs)); });
    List<TreeNode> children = new ArrayList<>();
    for (var child = node.getFirstChild(); child != null; child = child.getNextSibling())
      if (child instanceof Element element) children.add(treeOf(element));
    var is = List.of("clickable", "enabled", "focused", "checked", "selected").stream().map(name -> node.getAttribute(name).equals("true")).toList();
    return new TreeNode(attributes, children, is.get(0), is.get(1), is.get(2), is.get(3), is.get(4));
  }

  static String at(Object point) {
    return ((Point) point).getX() + " " + ((Point) point).getY();
  }

  static String quoted(Object text) {
    return "'" + text.toString().replace("'", "'\\''") + "'";
  }

  static String shell(String command) throws IOException {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      for (String request : List.of("host:transport-any", "exec:" + command)) {
        int length = request.getBytes(StandardCharsets.UTF_8).length;
        socket.getOutputStream().write(String.format("%04x%s", length, request).getBytes(StandardCharsets.UTF_8));
        if (!new String(socket.getInputStream().readNBytes(4)).equals("OKAY")) throw new IOException("adb refused " + request);
      }
      return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
