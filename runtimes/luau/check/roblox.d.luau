-- The parts of Roblox's API that the runtime uses, as Roblox documents them.

declare extern type Vector2 with
	X: number
	Y: number
end
declare extern type UDim with
	Scale: number
	Offset: number
end
declare extern type UDim2 with
	X: UDim
	Y: UDim
end
declare extern type Rect with end
declare extern type NumberSequence with end
declare extern type NumberSequenceKeypoint with end
declare extern type Color3 with
	R: number
	G: number
	B: number
end

declare extern type EnumItem with end

declare extern type RBXScriptConnection with
	Connected: boolean
	function Disconnect(self): ()
end
type RBXScriptSignal<T...> = {
	Connect: (self: RBXScriptSignal<T...>, listener: (T...) -> ()) -> RBXScriptConnection,
}

declare extern type Instance with
	ClassName: string
	Name: string
	Parent: Instance?
	Destroying: RBXScriptSignal<>
	function Destroy(self): ()
	function FindFirstChildOfClass(self, className: string): Instance?
	function FindFirstChildWhichIsA(self, className: string): Instance?
	function GetChildren(self): { Instance }
	function IsA(self, className: string): boolean
end
declare extern type Folder extends Instance with end
declare extern type UIScale extends Instance with
	Scale: number
end
declare extern type UICorner extends Instance with
	CornerRadius: UDim
end
declare extern type UIGradient extends Instance with
	Offset: Vector2
	Rotation: number
	Transparency: NumberSequence
end
declare extern type UIStroke extends Instance with
	Color: Color3
	Thickness: number
	Transparency: number
end
declare extern type TextService extends Instance with
	function GetTextSize(self, text: string, size: number, font: EnumItem, room: Vector2): Vector2
end
declare extern type UIGridStyleLayout extends Instance with
	SortOrder: EnumItem
end
declare extern type RunService extends Instance with
	PreRender: RBXScriptSignal<number>
	function IsClient(self): boolean
end
declare extern type ContentProvider extends Instance with
	function PreloadAsync(self, instances: { Instance }, callback: (string, EnumItem) -> ()): ()
end
declare extern type GuiService extends Instance with
	ReducedMotionEnabled: boolean
end

declare extern type GuiBase2d extends Instance with
	AbsolutePosition: Vector2
	AbsoluteRotation: number
	AbsoluteSize: Vector2
	AutoLocalize: boolean
end
declare extern type LayerCollector extends GuiBase2d with
	Enabled: boolean
	ZIndexBehavior: EnumItem
end
declare extern type GuiObject extends GuiBase2d with
	AnchorPoint: Vector2
	BackgroundColor3: Color3
	BackgroundTransparency: number
	BorderSizePixel: number
	ClipsDescendants: boolean
	LayoutOrder: number
	Position: UDim2
	Rotation: number
	Size: UDim2
	Visible: boolean
	ZIndex: number
end
declare extern type Frame extends GuiObject with end
export type CanvasGroup = Frame
declare extern type ImageLabel extends GuiObject with
	Image: string
	ImageColor3: Color3
	ImageRectOffset: Vector2
	ImageRectSize: Vector2
	ImageTransparency: number
	IsLoaded: boolean
	ScaleType: EnumItem
	SliceCenter: Rect
	SliceScale: number
end
declare extern type TextLabel extends GuiObject with
	Font: EnumItem
	RichText: boolean
	Text: string
	TextColor3: Color3
	TextDirection: EnumItem
	TextSize: number
	TextTransparency: number
end

declare script: any
declare game: { GetService: ((self: any, "RunService") -> RunService) & ((self: any, "GuiService") -> GuiService) & ((self: any, "ContentProvider") -> ContentProvider) & ((self: any, "TextService") -> TextService) }
-- The checker takes no more than eight overloads.
declare Instance: { new: (("Folder") -> Folder) & (("Frame" | "CanvasGroup") -> Frame) & (("ImageLabel") -> ImageLabel) & (("TextLabel") -> TextLabel) & (("UIScale") -> UIScale) & (("UICorner") -> UICorner) & (("UIGradient") -> UIGradient) & (("UIStroke") -> UIStroke) }
declare Enum: {
	AssetFetchStatus: { Success: EnumItem },
	Font: { [string]: EnumItem },
	ScaleType: { Fit: EnumItem, Slice: EnumItem, Stretch: EnumItem },
	SortOrder: { Name: EnumItem },
	TextDirection: { LeftToRight: EnumItem, RightToLeft: EnumItem },
	ZIndexBehavior: { Global: EnumItem },
}
declare UDim: { new: (scale: number, offset: number) -> UDim }
declare Rect: { new: (left: number, top: number, right: number, bottom: number) -> Rect }
declare NumberSequence: { new: (keypoints: { NumberSequenceKeypoint }) -> NumberSequence }
declare NumberSequenceKeypoint: { new: (time: number, value: number) -> NumberSequenceKeypoint }
declare Vector2: { new: (x: number, y: number) -> Vector2 }
declare Color3: { new: (red: number, green: number, blue: number) -> Color3 }
declare UDim2: {
	new: (xScale: number, xOffset: number, yScale: number, yOffset: number) -> UDim2,
	fromScale: (x: number, y: number) -> UDim2,
	fromOffset: (x: number, y: number) -> UDim2,
}
declare task: { spawn: (work: thread | (...any) -> ...any, ...any) -> thread }
declare function warn(...: any): ()
