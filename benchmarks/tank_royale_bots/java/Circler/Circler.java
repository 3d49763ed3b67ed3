import dev.robocode.tankroyale.botapi.Bot;
import dev.robocode.tankroyale.botapi.events.HitWallEvent;
import dev.robocode.tankroyale.botapi.events.RoundEndedEvent;
import dev.robocode.tankroyale.botapi.events.ScannedBotEvent;
import java.io.FileWriter;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Our starter's tactics on Tank Royale's Java API: lock the radar, circle in, fire straight. */
public class Circler extends Bot {
  private int way = 1;

  public static void main(String[] arguments) {
    new Circler().start();
  }

  @Override
  public void run() {
    setAdjustGunForBodyTurn(true);
    setAdjustRadarForGunTurn(true);
    while (isRunning()) {
      setForward(100 * way);
      if (getRadarTurnRemaining() == 0) {
        setTurnRadarLeft(45);
      }
      go();
    }
  }

  @Override
  public void onScannedBot(ScannedBotEvent rival) {
    double x = rival.getX();
    double y = rival.getY();
    double inwards = distanceTo(x, y) > 200 ? 30 : 0;
    setTurnLeft(normalizeRelativeAngle(bearingTo(x, y) + 90 - inwards * way));
    setTurnRadarLeft(2 * radarBearingTo(x, y));
    setTurnGunLeft(gunBearingTo(x, y));
    if (Math.abs(gunBearingTo(x, y)) < 5) {
      setFire(distanceTo(x, y) < 250 ? 3 : 1);
    }
  }

  @Override
  public void onHitWall(HitWallEvent event) {
    way = -way;
  }

  /** The benchmark counts turns in the same way on either server. */
  @Override
  public void onRoundEnded(RoundEndedEvent event) {
    try (var log = new FileWriter(System.getenv("ROUND_LOG"), true)) {
      double damage = event.getResults().getBulletDamage();
      log.write(getMyId() + " " + event.getTurnNumber() + " " + damage + "\n");
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
