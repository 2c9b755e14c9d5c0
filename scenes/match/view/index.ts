import { nameOf } from 'bitstate/match'
import { inspectWith, isInspected } from '../../app/inspector.ts'
import type { Kit } from '../../app/kit/kit.ts'
import { openSession } from './address.ts'
import { chooseStrips } from './colours.ts'
import { createFeed } from './page/feed.ts'
import { createKeptList } from './page/kept.ts'
import { createPilot } from './page/pilot.ts'
import { addRecordingButtons } from './page/recordings.ts'
import { createReport } from './page/report.ts'
import { createScoreboard } from './page/scoreboard.ts'
import { createStatistics } from './page/statistics.ts'
import { addSwitches } from './page/switches.ts'
import { setTeamColours } from './page/team-colours.ts'
import { addTeamPicker } from './page/teams.ts'
import { createTimeline } from './page/timeline.ts'
import { createPicture } from './picture/index.ts'
import { createPlayback } from './playback/playback.ts'
import './style.css'

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32]

export async function mount(kit: Kit): Promise<void> {
  const session = await openSession(kit)
  const { match, journal, recording } = session
  const strips = chooseStrips(match)
  for (const area of [kit.main, kit.panel, kit.footer]) setTeamColours(area, strips)

  const switches = addSwitches(kit)
  const picture = createPicture(kit, session, strips, switches)
  const playback = createPlayback(session, {
    skipsDeadTime: switches.skipsDeadTime,
    replaysGoals: () => switches.replaysGoals.value && !report.isOpen,
    isInspected: () => isInspected(kit),
    unseen(run) {
      const { paused } = kit.loop
      run()
      kit.loop.paused = paused
    },
    onCut() {
      picture.cut()
      report.onCut()
    },
  })
  const drawScoreboard = createScoreboard(kit.main, session, playback)
  function showPlay(): void {
    report.close()
    kit.loop.paused = false
  }
  const timeline = createTimeline(kit, session, playback, showPlay)
  const pilot = createPilot(kit, session, playback, () => report.close())
  const report = createReport(kit, session, playback)
  const drawKept = createKeptList(kit, session, playback)
  const drawFeed = createFeed(kit, journal, playback, showPlay)
  const drawStatistics = createStatistics(kit, match)
  addTeamPicker(kit, match)
  addRecordingButtons(kit, session)

  // On a phone the panel lies under the pitch, and these buttons' effects would be off the screen.
  kit.panel.addEventListener('click', ({ target }) => {
    if (target instanceof Element && target.closest('.feed button, [aria-pressed=true]')) {
      kit.main.scrollIntoView({ block: 'nearest' })
    }
  })
  inspectWith(
    kit,
    {
      nameOf: (_, eid) => nameOf(match, eid),
      recording: {
        start: recording.start,
        get end() {
          return recording.end
        },
        send: session.send,
        publish: session.publish,
        seek(tick) {
          playback.seek(tick)
          return true
        },
      },
    },
    playback.fillTrace,
  )
  kit.run({
    world: match,
    speeds: SPEEDS,
    tick() {
      if (timeline.isHeld()) return
      pilot.steer()
      playback.beat(() => kit.loop.paused)
    },
    draw(alpha, elapsedMs) {
      playback.work()
      const isStill = kit.loop.paused || timeline.isHeld()
      picture.draw(isStill ? 1 : playback.alpha(alpha), elapsedMs, playback.mode, pilot.player)
      drawScoreboard()
      timeline.draw()
      pilot.draw()
      report.draw()
      drawKept()
      drawFeed()
      drawStatistics()
    },
  })
}
