/** The screenshot tests' baselines double as thumbnails, so the two cannot drift apart. */
const pictures = import.meta.glob<string>('../../tests/stories/baselines/*.png', {
  eager: true,
  import: 'default',
});

const STORIES = [
  ['basics-first-scene--first-scene', 'First scene', 'Four bodies and a floor'],
  ['basics-shapes--shapes', 'Shapes', 'From a box to a hollow cup'],
  ['basics-friction-and-bounce--friction', 'Friction and bounce', 'Materials side by side'],
  ['basics-pyramid--knock-it-down', 'Pyramid', 'It stands until you click'],
  ['basics-raining-hulls--raining-hulls', 'Raining hulls', 'Convex hulls from points'],
  ['basics-your-model--your-model', 'Your model', 'Fit colliders to a glTF file'],
  ['basics-overlay--contacts', 'Overlay', 'Contacts, colliders and bounds'],
  ['scenes-marble-run--marble-run', 'Marble run', 'Rolling on a triangle mesh'],
  ['scenes-dice--dice', 'Dice', 'Each reports its face'],
  ['scenes-pool--pool', 'Pool', 'A 9 ft table to play on'],
  ['scenes-block-tower--block-tower', 'Block tower', 'Pull out the loose ones'],
  ['scenes-playground--playground', 'Playground', 'A character to walk and jump'],
  ['scenes-cabinet--cabinet', 'Cabinet', 'A hinge and a slider, with motors'],
  ['scenes-chain--chain', 'Chain', 'Thirty links and a weight'],
  ['scenes-lanyard--lanyard', 'Lanyard', 'A badge to drag and flick'],
  ['scenes-ragdoll--ragdoll', 'Ragdoll', 'Throw it downstairs'],
  ['scenes-net--net', 'Net', 'Knots and ropes that catch'],
  ['scenes-rope-bridge--rope-bridge', 'Rope bridge', 'Ropes that break under load'],
  ['scenes-5-000-instances--instances', '5,000 instances', 'In one draw call'],
  ['scenes-ray-picker--ray-picker', 'Ray picker', 'Point, normal and distance'],
  ['configurators-kitchen-planner--planner', 'Kitchen planner', 'Units, runs, worktops and rules'],
  ['configurators-room-planner--planner', 'Room planner', 'Drag, turn, snap and measure'],
  ['configurators-shelving--modular', 'Shelving', 'Shelves that snap to 32 mm holes'],
  ['configurators-packing--hamper', 'Packing', 'Goods in a box, in millimetres'],
  ['inspector-collision-inspector--gjk-tetrahedron', 'Collision inspector', 'GJK and EPA, step by step'],
  ['inspector-collision-inspector--separating-axes', 'Separating axes', 'The 15 axes of two boxes'],
];

/** The landing page's links to the stories. */
export function Gallery() {
  return (
    <div className="gallery sb-unstyled">
      {STORIES.map(([id, title, summary]) => (
        <a key={id} href={`./?path=/story/${id}`} target="_top">
          <img src={pictures[`../../tests/stories/baselines/${id.replace('--', '-')}.png`]} alt="" />
          <b>{title}</b>
          {summary}
        </a>
      ))}
    </div>
  );
}
